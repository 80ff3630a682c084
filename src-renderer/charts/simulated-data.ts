import { createContext } from 'react';

/** True around simulated data, so that a saved chart still says so once it has left the window. */
export const SimulatedData = createContext(false);
