// A filter for the server's output. While the file in its argument exists, it holds back the answers that have hints,
// and notes in that file what it has seen.
import { Buffer } from 'node:buffer';
import { appendFileSync, existsSync } from 'node:fs';
import process from 'node:process';
import { setTimeout } from 'node:timers/promises';

const gate = process.argv[2];

async function relay(message) {
  if (existsSync(gate) && message.includes('inlayHint/refresh')) appendFileSync(gate, 'refresh\n');
  if (existsSync(gate) && message.includes('"paddingLeft"')) {
    appendFileSync(gate, 'held\n');
    while (existsSync(gate)) await setTimeout(20);
  }
  process.stdout.write(message);
}

/** The length of the first message with its header, once the header has arrived. */
function firstLength(bytes) {
  const header = /^Content-Length: (\d+)\r\n\r\n/.exec(bytes.toString('latin1'));
  return header ? header[0].length + Number(header[1]) : Infinity;
}

let unread = Buffer.alloc(0);
process.stdin.on('data', (chunk) => {
  unread = Buffer.concat([unread, chunk]);
  for (let length = firstLength(unread); length <= unread.length; length = firstLength(unread)) {
    void relay(unread.subarray(0, length));
    unread = unread.subarray(length);
  }
});
