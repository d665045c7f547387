import type { MediaGateway } from './media-gateway.ts';

export interface JanusSettings {
  janusUrl: string;
  janusSecret?: string;
  sipTrunk?: string;
  sipUser?: string;
  sipPassword?: string;
}

export function createJanusGateway(
  _settings: JanusSettings,
  _warn: (details: object, message: string) => void,
): MediaGateway {
  throw new Error('There is no Janus gateway in this version');
}
