import { OctagonAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/layout.tsx';

export class ErrorBoundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <EmptyState
        icon={OctagonAlert}
        title="This screen could not be shown"
        actions={<Button onClick={() => this.setState({ error: null })}>Try again</Button>}
      >
        <span role="alert">{error.message}</span>
        <br />
        Nothing that was saved is lost.
      </EmptyState>
    );
  }
}
