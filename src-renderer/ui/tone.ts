import { CircleCheck, FlaskConical, Info, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-react';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad' | 'simulated';

/** Each tone has a shape as well, so that nothing is told by colour alone. */
export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: OctagonAlert,
  simulated: FlaskConical,
};
