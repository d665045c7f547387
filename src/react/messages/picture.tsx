import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useState, type ReactElement } from 'react';
import { AllowedPictures } from '../../stores/allowed-pictures.ts';
import type { Session } from '../../stores/session.ts';
import { Icon } from '../common/icon.tsx';

const PICTURE =
  'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3m-2.5 13.5L9 12l7.5 8M14 17l3-3 4 4M15.5 9v.01';

interface PictureProps {
  session: Session;
  server: string;
  address: URL;
}

/** A picture from elsewhere would tell its host who read the message, so it waits for a click. */
export const Picture = observer(({ session, server, address }: PictureProps): ReactElement => {
  const { href, host, origin } = address;
  const allowed = session.feature(AllowedPictures);
  const [isBroken, setBroken] = useState(false);
  if (!isBroken && (origin === new URL(server).origin || allowed.has(address))) {
    return (
      <img
        className="picture"
        part="picture"
        src={href}
        alt={msg(str`Image from ${host}`)}
        referrerPolicy="no-referrer"
        onError={() => setBroken(true)}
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
        allowed.add(address);
        setBroken(false);
      }}
    >
      <Icon path={PICTURE} />
      <span className="one-line">
        {isBroken ? msg('Couldn’t load the image. Try again') : msg(str`Show image from ${host}`)}
      </span>
    </button>
  );
});
