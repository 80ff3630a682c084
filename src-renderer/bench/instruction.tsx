import {
  AlarmClock,
  ArrowRight,
  CircleCheck,
  Hourglass,
  type LucideIcon,
  OctagonX,
  RotateCcw,
  ScanBarcode,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { BenchGlance } from '../../src-shared/api/bench.ts';
import type { Instruction } from '../../src-shared/quality/evidence.ts';
import { useNow } from '../ui/clock.ts';

import { Badge } from '../ui/status.tsx';
import type { Tone } from '../ui/tone.ts';
import { useBenchDesk } from './bench-desk.tsx';
import { useScannerListening } from './scanner.ts';
import './instruction.css';

const LOOKS: Record<Instruction['tone'] | 'overdue' | 'refused', { tone: Tone; icon: LucideIcon }> = {
  wait: { tone: 'info', icon: Hourglass },
  next: { tone: 'good', icon: ArrowRight },
  done: { tone: 'good', icon: CircleCheck },
  repeat: { tone: 'bad', icon: RotateCcw },
  due: { tone: 'warn', icon: AlarmClock },
  overdue: { tone: 'warn', icon: AlarmClock },
  refused: { tone: 'bad', icon: OctagonX },
};
const LONG_TEXT = 44;

/** The one thing to do next, as large as its place allows. */
export function InstructionDisplay({ bench }: { bench: BenchGlance }): ReactNode {
  const { refusal } = useBenchDesk();
  const now = useNow();
  const overdue = bench.overdueAt !== null && now > bench.overdueAt;
  const { tone, icon: Icon } = LOOKS[refusal ? 'refused' : overdue ? 'overdue' : bench.instruction.tone];
  const text = refusal ?? (overdue ? 'The next scan is overdue' : bench.instruction.text);
  // A long one is a cause and its remedy, which get a line each.
  const long = text.length > LONG_TEXT;
  return (
    <div className="instruction" data-tone={tone}>
      <Icon aria-hidden />
      <div className="fill" role="status" aria-label="Instruction">
        <p className="instruction-text" data-long={long}>
          {long ? text.replace('. ', '.\n') : text}
        </p>
        {overdue && !refusal && (
          <p className="instruction-note">Check that the instrument is still scanning, and saving to its folder.</p>
        )}
      </div>
    </div>
  );
}

export function ScannerState(): ReactNode {
  const listening = useScannerListening();
  return (
    <Badge tone={listening ? 'good' : 'warn'} icon={listening ? ScanBarcode : OctagonX}>
      {listening ? 'Listening to the scanner' : 'Not listening: click here to scan'}
    </Badge>
  );
}
