import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'amide-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** An empty folder that is removed when the test process ends. */
export const scratchFolder = () => mkdtempSync(join(root, 'scratch-'));
