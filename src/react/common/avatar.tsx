import type { CSSProperties, ReactElement } from 'react';
import { AVATAR_COLOURS, avatarColour, initials } from '../../rules/avatar.ts';
import { isBotId } from '../../rules/ids.ts';
import { Icon } from './icon.tsx';

export function Avatar({ id, name }: { id: string; name: string | undefined }): ReactElement {
  const isBot = isBotId(id);
  const hue = { '--_hue': (avatarColour(id) * 360) / AVATAR_COLOURS } as CSSProperties;
  // The initials are drawn by CSS, so they are not copied or read out with the text beside them.
  return (
    <span
      className={isBot ? 'avatar bot' : 'avatar'}
      part="avatar"
      style={hue}
      data-initials={isBot || !name ? undefined : initials(name)}
      aria-hidden
    >
      {isBot && <Icon name="bot" />}
    </span>
  );
}
