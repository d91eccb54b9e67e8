import { Component, type ReactNode } from 'react';
import { messageOf } from '../../base/errors';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { Page } from '../components/Page';

/** Keeps a fault in one page from blanking the app, or stopping its workers. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Page title="This page could not be shown" lead="Your stored work is not affected.">
        <Notice tone="error">{this.state.message}</Notice>
        <div className="row">
          <Button variant="primary" onPress={() => location.reload()}>
            Reload
          </Button>
        </div>
      </Page>
    );
  }
}
