import { msg, str } from '@lit/localize';
import { useState, type ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';
import { Icon } from '../common/icon.tsx';

const PICTURE =
  'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3m-2.5 13.5L9 12l7.5 8M14 17l3-3 4 4M15.5 9v.01';

/** The addresses that the reader has asked to see. A row forgets its own state when it is scrolled away. */
class AskedPictures {
  readonly addresses = new Set<string>();
}

interface PictureProps {
  session: Session;
  server: string;
  address: URL;
}

/** A picture from elsewhere would tell its host who read the message, so it waits for a click. */
export function Picture({ session, server, address }: PictureProps): ReactElement {
  const { href, host, origin } = address;
  const asked = session.feature(AskedPictures).addresses;
  const isDue = origin === new URL(server).origin || asked.has(href);
  const [state, setState] = useState<'waiting' | 'shown' | 'broken'>(isDue ? 'shown' : 'waiting');
  if (state === 'shown') {
    return (
      <img
        className="picture"
        part="picture"
        src={href}
        alt={msg(str`Image from ${host}`)}
        referrerPolicy="no-referrer"
        onError={() => setState('broken')}
      />
    );
  }
  return (
    <button
      type="button"
      className="picture-offer"
      part="show-picture"
      tabIndex={-1}
      onClick={({ currentTarget }) => {
        currentTarget.closest('article')?.focus({ preventScroll: true });
        asked.add(href);
        setState('shown');
      }}
    >
      <Icon path={PICTURE} />
      <span className="one-line">
        {state === 'broken' ? msg('Couldn’t load the image. Try again') : msg(str`Show image from ${host}`)}
      </span>
    </button>
  );
}
