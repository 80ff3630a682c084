import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { amideJson } from './cli.ts';
import { scratchFolder } from './scratch.ts';
import { sharedPath } from './shared-data.ts';

/** A real cohort's rows, parsed without the product's own reader. */
export function cohortRows(name) {
  const [header, ...lines] = readFileSync(sharedPath('cohorts', name, 'spectra.csv'), 'utf8')
    .trim()
    .split(/\r?\n/);
  const x = Float64Array.from(header.split(',').slice(3), Number);
  const rows = lines.map((line) => {
    const [patient, replicate, label, ...y] = line.split(',');
    return { patient, replicate, label, line, spectrum: { x, y: Float64Array.from(y, Number) } };
  });
  return { header, rows };
}

/** Trains on two patients in three, and gives the model file and the others' rows. */
export async function trainOnTwoThirds(name, ...options) {
  const { header, rows } = cohortRows(name);
  const patients = [...new Set(rows.map(({ patient }) => patient))];
  const isHeldOut = ({ patient }) => patients.indexOf(patient) % 3 === 0;
  const folder = scratchFolder();
  const [table, model] = ['training.csv', 'model.json'].map((file) => join(folder, file));
  writeFileSync(table, [header, ...rows.filter((row) => !isHeldOut(row)).map(({ line }) => line)].join('\n'));
  await amideJson('train', table, '--recipe', 'pls-da', '--out', model, ...options);
  return { model, heldOut: rows.filter(isHeldOut) };
}
