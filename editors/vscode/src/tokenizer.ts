import { ConfigurationTarget, window, workspace } from 'vscode';
import manifest from '../package.json';

export async function pickTokenizer(): Promise<void> {
  const settings = workspace.getConfiguration('liacl');
  const { enum: names, enumDescriptions } = manifest.contributes.configuration.properties['liacl.tokenizer'];
  const choices = names.map((name, index) => ({
    name,
    label: `$(${name === settings.get('tokenizer') ? 'check' : 'blank'}) ${name}`,
    description: enumDescriptions[index],
  }));
  const choice = await window.showQuickPick(choices, { placeHolder: 'Count tokens with' });
  if (!choice) return;

  // A workspace's value would hide the user's, so change it where it is set.
  const inWorkspace = settings.inspect('tokenizer')?.workspaceValue !== undefined;
  await settings.update(
    'tokenizer',
    choice.name,
    inWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global,
  );
}
