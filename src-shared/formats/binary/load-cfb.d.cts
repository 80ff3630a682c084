import type * as CFB from 'cfb';

declare function loadCfb(): typeof CFB;
export = loadCfb;
