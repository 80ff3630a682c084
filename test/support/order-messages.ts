let sent = 0;

/** An invented patient's OML^O21, each a second later than the last. `tests` maps each order number to its test code. */
export function order(tests, patient, options = {}) {
  const { tube, control = 'NW', name = 'Lee^Ann', born = '19700102', sex = 'F', priority = 'R' } = options;
  const time = new Date(Date.UTC(2024, 0, 1, 9, 0, ++sent)).toISOString().slice(0, 19).replace(/\D/g, '');
  const orders = Object.entries(typeof tests === 'string' ? { [tests]: 'SCR' } : tests);
  return [
    `MSH|^~\\&|LIS|LAB|AMIDE|LAB|${time}||OML^O21^OML_O21|M${sent}|P|2.5.1`,
    `PID|1||${patient}^^^LAB^MR||${name}||${born}|${sex}`,
    ...orders.flatMap(([number, code]) => [
      `ORC|${control}|${number}^LIS||||||||||77^Okafor^Ngozi^^^Dr`,
      `TQ1|1||||||||${priority}`,
      `OBR|1|${number}^LIS||${code}|||202401010815`,
      ...(tube ? [`SPM|1|${tube}||SAL`] : []),
    ]),
    '',
  ].join('\r');
}
