import type { Call } from './call-machine.ts';
import { withoutPrefix } from './ids.ts';
import { escapeMarkup, markupText, parseMarkup, type MarkupElement, type MarkupNode } from './markup.ts';

/** What the transcript says of a call. */
export interface CallLine {
  type: 'started' | 'ended' | 'missed';
  /** How it ended, as an `EndReason`. */
  reason: string | undefined;
  /** `identity` is an id without its prefix. One with no `seconds` never joined. */
  parts: { identity: string; name: string; seconds: number | undefined }[];
}

/** A call that was declined was not missed, so it leaves nothing unread. */
function lineType({ state, connectedAt, endReason }: Call): CallLine['type'] {
  if (state !== 'ended') return 'started';
  return connectedAt === undefined && endReason !== 'declined' ? 'missed' : 'ended';
}

export function formatCallLine(call: Call): string {
  const parts = call.parties.map(({ id, name, talkedMs }) => {
    const duration = talkedMs === undefined ? '' : `<duration>${Math.round(talkedMs / 1000)}</duration>`;
    return `<part identity="${withoutPrefix(id)}"><name>${escapeMarkup(name)}</name>${duration}</part>`;
  });
  const reason = call.endReason ? ` reason="${call.endReason}"` : '';
  return `<partlist type="${lineType(call)}" alt=""${reason}>${parts.join('')}</partlist>`;
}

function named(nodes: readonly MarkupNode[], name: string): MarkupElement[] {
  return nodes.flatMap((node) => (typeof node !== 'string' && node.tag === name ? node : []));
}

export function parseCallLine(content: string): CallLine | undefined {
  const [list] = named(parseMarkup(content), 'partlist');
  const type = (['started', 'ended', 'missed'] as const).find((known) => known === list?.attributes.type);
  if (!list || !type) return undefined;
  const parts = named(list.children, 'part').map(({ attributes, children }) => {
    const [duration] = named(children, 'duration');
    return {
      identity: attributes.identity ?? '',
      name: markupText(named(children, 'name')),
      seconds: duration && Number(markupText(duration.children)),
    };
  });
  return { type, reason: list.attributes.reason, parts };
}
