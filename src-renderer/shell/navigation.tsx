import { Moon, Sun } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { LockButton } from '../accounts/rail-account.tsx';
import { useStatus } from '../station/queries.ts';
import { href, navigate } from '../ui/route.ts';
import { theme, useIsDark } from '../ui/theme.ts';
import type { Screen } from './screens.ts';

const MOST_COUNTED = 999;

export function Navigation({ screens, current }: { screens: Screen[]; current: Screen }): ReactNode {
  const inboxCount = useStatus('inboxCount') ?? 0;
  const dark = useIsDark();
  const goToNumberedScreen = useEffectEvent((event: KeyboardEvent) => {
    const screen = event.ctrlKey && !event.altKey && screens[Number(event.code.replace('Digit', '')) - 1];
    if (!screen) return;
    event.preventDefault();
    navigate(screen.id);
  });
  useEffect(() => {
    addEventListener('keydown', goToNumberedScreen);
    return () => removeEventListener('keydown', goToNumberedScreen);
  }, []);
  return (
    <nav className="rail" aria-label="Screens">
      <div className="rail-mark">
        {/* The amide I and II bands. */}
        <svg viewBox="0 0 44 24" aria-hidden>
          <path d="M1 22C10 22 11 2 16 2S20 17 23.5 17 26 9 29 9 33 22 43 22" />
        </svg>
        Amide
      </div>
      {screens.map(({ id, label, icon: Icon }, index) => (
        <a
          key={id}
          className="rail-item"
          href={href(id)}
          title={`Ctrl+${index + 1}`}
          aria-current={id === current.id ? 'page' : undefined}
          draggable={false}
        >
          <Icon aria-hidden />
          {label}
          {id === 'inbox' && inboxCount > 0 && (
            <span className="rail-count">
              {inboxCount > MOST_COUNTED ? `${MOST_COUNTED}+` : inboxCount}
              <span className="visually-hidden"> waiting</span>
            </span>
          )}
        </a>
      ))}
      <div className="rail-foot">
        <LockButton />
        <button type="button" className="rail-item" onClick={() => theme.set(dark ? 'light' : 'dark')}>
          {dark ? <Sun aria-hidden /> : <Moon aria-hidden />}
          {dark ? 'Light' : 'Dark'}
          <span className="visually-hidden"> theme</span>
        </button>
      </div>
    </nav>
  );
}
