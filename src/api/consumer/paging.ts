import type { PageMetadata } from '../../protocol/wire.ts';
import type { SliceRequest } from '../backend.ts';
import type { Call } from '../http-client.ts';

export function pageQuery({ from, size }: SliceRequest): Call['query'] {
  return { view: 'msnp24Equivalent', startTime: 0, pageSize: size, syncState: from };
}

/** Only the position is taken from the link, so the token never goes to a host that a reply names. */
export function olderPosition({ backwardLink }: PageMetadata): string | undefined {
  return (backwardLink && new URL(backwardLink).searchParams.get('syncState')) || undefined;
}
