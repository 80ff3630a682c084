import { createContext } from 'react';

/** True on a simulated station, so that a saved chart still says so once it has left the window. */
export const SimulatedData = createContext(false);
