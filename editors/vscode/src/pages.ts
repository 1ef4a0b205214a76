// What each page asks the server for.
import type { Uri } from 'vscode';
import { ErrorCodes, ResponseError } from 'vscode-languageclient/node';
import type { Content, Maps } from './protocol.ts';
import type { Server } from './server.ts';

/** Null when the server has no answer for the file. */
export type Source = (server: Server, file: { uri: Uri }, params: { orSaved?: boolean }) => Promise<Content | null>;

export const inEnglish: Source = async (server, file, params) => {
  const english = await server.request('liacl/english', file, params);
  return english && { english };
};

export function maps(opensOn: Maps['opensOn']): Source {
  return async (server, file, params) => {
    const [map, context] = await Promise.all([
      server.request('liacl/tokenMap', file, params),
      server.request('liacl/context', file, params).catch(nullIfUnknown),
    ]);
    return map && { maps: { file: map, agents: context?.agents ?? [], opensOn } };
  };
}

/** `liacl.path` may name an older server. */
function nullIfUnknown(failure: unknown): null {
  if (failure instanceof ResponseError && failure.code === ErrorCodes.MethodNotFound) return null;
  throw failure;
}
