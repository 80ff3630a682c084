export function simulatedId(number: number): string {
  return `SIM-${String(number).padStart(4, '0')}`;
}

/** Whether a patient ID, file name, title or instrument is the simulator's. */
export function isSimulated(text: string): boolean {
  return /^\s*SIM-|simulated/i.test(text);
}
