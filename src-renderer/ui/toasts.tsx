import { X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { type ReactNode, useEffect, useState } from 'react';
import { useDraftAge } from '../station/seen.ts';
import { Button, IconButton } from './button.tsx';
import { type Tone, TONE_ICONS } from './tone.ts';
import './overlays.css';

interface Message {
  id: number;
  text: string;
  tone: Tone;
  undo?: () => void;
}

const MOST_SHOWN = 3;
const BRIEF_MS = 5000;
const LONG_MS = 15_000;

let lastId = 0;
let show: ((message: Message) => void) | null = null;

export function toast(text: string, { tone = 'good', undo }: Partial<Pick<Message, 'tone' | 'undo'>> = {}): void {
  show?.({ id: ++lastId, text, tone, undo });
}

/** Mounted once. F8 moves the focus to it. */
export function Toasts(): ReactNode {
  const [messages, setMessages] = useState<Message[]>([]);
  // Undo must not take back what someone else has done since.
  useDraftAge(messages.some(({ undo }) => undo));
  useEffect(() => {
    // Once something else has happened, an earlier Undo would no longer take back what its words say.
    show = (message) => setMessages((shown) => [...shown.filter(({ undo }) => !undo), message].slice(-MOST_SHOWN));
  }, []);
  return (
    <Toast.Provider>
      {messages.map(({ id, text, tone, undo }) => {
        const Icon = TONE_ICONS[tone];
        return (
          <Toast.Root
            key={id}
            className="toast"
            data-tone={tone}
            duration={undo || tone === 'bad' ? LONG_MS : BRIEF_MS}
            onOpenChange={() => setMessages((shown) => shown.filter((message) => message.id !== id))}
          >
            <Icon aria-hidden />
            <Toast.Description className="fill">{text}</Toast.Description>
            {undo && (
              <Toast.Action asChild altText="Press F8 to reach Undo" onClick={undo}>
                <Button size="small">Undo</Button>
              </Toast.Action>
            )}
            <Toast.Close asChild>
              <IconButton size="small" label="Dismiss" icon={X} />
            </Toast.Close>
          </Toast.Root>
        );
      })}
      <Toast.Viewport className="toasts plain-list" />
    </Toast.Provider>
  );
}
