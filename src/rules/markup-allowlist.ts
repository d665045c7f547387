import type { IOptions } from 'sanitize-html';
import { EMPTY_TAGS, MAX_MARKUP_DEPTH } from './markup.ts';
import { LINK_SCHEMES, PROTOCOL_TAGS } from './protocol-tags.ts';

const FORMATTING_TAGS =
  'p div span br hr strong em u del code blockquote ul ol li h1 h2 h3 h4 table thead tbody tr th td img';

/** For both ends. Never allow `style`: the widget's copy of sanitize-html has no CSS parser to check it. */
export const SANITIZER_OPTIONS: IOptions = {
  allowedTags: [...Object.keys(PROTOCOL_TAGS), ...FORMATTING_TAGS.split(' ')],
  allowedAttributes: { ...PROTOCOL_TAGS, img: ['src', 'alt'] },
  allowedSchemes: LINK_SCHEMES,
  allowProtocolRelative: false,
  parseStyleAttributes: false,
  selfClosing: EMPTY_TAGS,
  nestingLimit: MAX_MARKUP_DEPTH,
  parser: { recognizeSelfClosing: true },
};
