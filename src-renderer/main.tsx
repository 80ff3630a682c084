import './ui/base.css';
import './shell/jitless.ts';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { followTheme } from './ui/theme.ts';

followTheme();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
