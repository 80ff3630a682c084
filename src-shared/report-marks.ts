/** What a signed report and the screen both say of it, so that the two cannot disagree. */
export const REPORT_MARKS = {
  underCorrection: {
    title: 'Under correction',
    text: 'The sample or the patient’s details have changed since this was signed, and the change awaits a signature. Do not act on it.',
  },
  repeatOpen: { title: 'Being repeated', text: 'This result stands until the repeat is complete.' },
  inDoubt: { title: 'In doubt' },
};
