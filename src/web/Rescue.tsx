import { Component, type ReactNode } from 'react';
import { Frame } from './Frame.js';
import { Curtain } from './screens/Curtain.js';

type Props = { children: ReactNode; onLeave: () => void };

/** Stands in for a screen that could not be drawn. The charts run on, so no move is lost. */
export class Rescue extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return this.props.children;
    const retry = (): void => this.setState({ hasFailed: false });
    const leave = (): void => {
      this.props.onLeave();
      retry();
    };
    return (
      <div className="app">
        <Frame layout="page">
          <Curtain title="This screen could not be drawn" text="Your match is not lost.">
            <button onClick={leave}>Matches</button>
            <button className="primary" onClick={retry}>
              Try again
            </button>
          </Curtain>
        </Frame>
      </div>
    );
  }
}
