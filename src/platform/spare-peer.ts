import type { Media } from './media.ts';

/**
 * A page's first connection starts the browser's media threads and makes a certificate. This has that done
 * while the call rings. Until it is taken it has no description, so it gathers and sends nothing.
 */
export class SparePeer {
  private spare: RTCPeerConnection | undefined;

  constructor(private readonly media: Pick<Media, 'obstacle' | 'createPeer'>) {}

  keep(isWanted: boolean): void {
    this.spare?.close();
    // The policy on bundling is the one setting that cannot be changed later.
    this.spare =
      isWanted && !this.media.obstacle() ? this.media.createPeer({ bundlePolicy: 'max-bundle' }) : undefined;
  }

  take(configuration: RTCConfiguration): RTCPeerConnection {
    const { spare } = this;
    this.spare = undefined;
    spare?.setConfiguration(configuration);
    return spare ?? this.media.createPeer(configuration);
  }
}
