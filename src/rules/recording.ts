import {
  escapeAttribute,
  escapeMarkup,
  markupText,
  parseMarkup,
  type MarkupElement,
  type MarkupNode,
} from './markup.ts';

const MAX_ADDRESS_LENGTH = 2048;
const MAX_TITLE_LENGTH = 200;

/** A recording of a call: a video at an address. */
export interface Recording {
  uri: string;
  /** Its kind, such as `Video.2/CallRecording.1`. */
  type: string;
  title: string;
}

function first(nodes: readonly MarkupNode[], tag: string): MarkupElement | undefined {
  return nodes.find((node): node is MarkupElement => typeof node !== 'string' && node.tag === tag);
}

/** Undefined unless it has a web address and a video's type. */
export function parseRecording(content: string): Recording | undefined {
  const { attributes = {}, children = [] } = first(parseMarkup(content), 'uriobject') ?? {};
  const [uri, type] = [attributes.uri?.trim() ?? '', attributes.type?.trim() ?? ''];
  const isAddress = /^https?:\/\//i.test(uri) && uri.length <= MAX_ADDRESS_LENGTH && URL.canParse(uri);
  if (!isAddress || !/^video\b[\w./-]{0,64}$/i.test(type)) return undefined;
  const title = markupText(first(children, 'title')?.children ?? []).trim();
  return { uri, type, title: Array.from(title).slice(0, MAX_TITLE_LENGTH).join('') };
}

export function formatRecording({ uri, type, title }: Recording): string {
  return `<URIObject type="${type}" uri="${escapeAttribute(uri)}"><Title>${escapeMarkup(title)}</Title></URIObject>`;
}
