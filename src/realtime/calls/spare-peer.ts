import type { Media, Source } from '../../platform/media.ts';

export const ALL_SOURCES: Source[] = ['microphone', 'camera', 'screen'];
/** The one setting that a connection cannot change later. */
export const BUNDLING = { bundlePolicy: 'max-bundle' } as const;

/** Every browser and Janus have VP8, and would choose it. Offering the rest only makes each description slow to apply. */
const VIDEO_CODECS = /^video\/(?:vp8|rtx)$/i;

export interface Sections {
  /** Only one end ever offers, so two offers cannot cross. */
  offers: boolean;
  direction: 'sendrecv' | 'sendonly' | 'recvonly';
  /** One section for each, in this order, for the life of the connection. */
  sources: Source[];
}

export interface OpenedPeer {
  connection: RTCPeerConnection;
  /** Made ahead, and not applied yet. */
  offer?: RTCSessionDescriptionInit;
}

function addSections(connection: RTCPeerConnection, { offers, sources, direction }: Sections): void {
  for (const source of offers ? sources : []) {
    const kind = source === 'microphone' ? 'audio' : 'video';
    const section = connection.addTransceiver(kind, { direction });
    const codecs = RTCRtpReceiver.getCapabilities(kind)?.codecs ?? [];
    if (kind === 'video')
      section.setCodecPreferences(codecs.filter(({ mimeType }) => VIDEO_CODECS.test(mimeType)));
  }
}

/**
 * A page's first connection starts the browser's media threads and makes a certificate. This has that done while
 * the call rings, and the callee's offer too. Until it is taken it has no description, so it gathers and sends nothing.
 */
export class SparePeer {
  private spare: OpenedPeer | undefined;
  private hasSections = false;

  constructor(private readonly media: Pick<Media, 'obstacle' | 'createPeer'>) {}

  keep(purpose: 'mesh-offer' | 'any' | undefined): void {
    this.spare?.connection.close();
    this.spare = undefined;
    if (!purpose || this.media.obstacle()) return;
    const spare: OpenedPeer = (this.spare = { connection: this.media.createPeer(BUNDLING) });
    this.hasSections = purpose === 'mesh-offer';
    if (!this.hasSections) return;
    addSections(spare.connection, { offers: true, direction: 'sendrecv', sources: ALL_SOURCES });
    spare.connection.createOffer().then(
      (offer) => (spare.offer = offer),
      () => undefined,
    );
  }

  /** The spare one if it suits, and otherwise a new one. */
  open(configuration: RTCConfiguration, sections: Sections): OpenedPeer {
    const { spare, hasSections } = this;
    const isMeshOffer =
      sections.offers && sections.direction === 'sendrecv' && sections.sources === ALL_SOURCES;
    const taken = hasSections && !isMeshOffer ? undefined : spare;
    if (taken) this.spare = undefined;
    taken?.connection.setConfiguration(configuration);
    const connection = taken?.connection ?? this.media.createPeer(configuration);
    if (!taken || !hasSections) addSections(connection, sections);
    return { connection, offer: taken?.offer };
  }
}
