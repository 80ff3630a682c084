export function simulatedId(number: number): string {
  return `SIM-${String(number).padStart(4, '0')}`;
}

/** Whether a patient ID, file name or title is the simulator's. */
export function isSimulated(text: string): boolean {
  return /^SIM-/i.test(text.trim());
}
