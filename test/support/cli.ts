import { execFile } from 'node:child_process';
import { join } from 'node:path';

export const AMIDE = join(import.meta.dirname, '../../bin/amide.cjs');

/** Runs the built command line as a user would. */
export const amide = (...args) =>
  new Promise((resolve) => {
    execFile(process.execPath, [AMIDE, ...args.map(String)], { maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });

export async function amideJson(...args) {
  const { code, stdout, stderr } = await amide(...args, '--json');
  if (code !== 0) throw new Error(`amide ${args.join(' ')} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
