import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { CallName } from '../../src-shared/api/contract.ts';
import { useMay } from './allowed.ts';
import './button.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  size?: 'small' | 'medium' | 'large';
  icon?: LucideIcon;
  /** The call that it leads to. It is not drawn for someone who would be refused. */
  needs?: CallName;
}

export function Button({ variant = 'secondary', size, icon: Icon, needs, children, ...rest }: ButtonProps): ReactNode {
  if (!useMay(needs)) return null;
  return (
    <button type="button" className="button" data-variant={variant} data-size={size} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button variant="quiet" className="button button-icon" aria-label={label} title={label} {...rest} />;
}

interface FileButtonProps extends Omit<ButtonProps, 'onClick'> {
  accept?: string;
  multiple?: boolean;
  /** Picks a whole folder; each file then has a `webkitRelativePath`. */
  folder?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ accept = '', multiple = false, folder, onFiles, ...rest }: FileButtonProps): ReactNode {
  function pick(): void {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
    input.webkitdirectory = folder ?? false;
    input.onchange = () => input.files?.length && onFiles(Array.from(input.files));
    input.click();
  }
  return <Button onClick={pick} {...rest} />;
}
