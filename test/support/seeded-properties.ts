import fc from 'fast-check';

fc.configureGlobal({ seed: 1650, numRuns: 100 });
