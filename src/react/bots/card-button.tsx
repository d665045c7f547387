import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import type { Button } from '../../rules/card-action.ts';
import { Icon } from '../common/icon.tsx';
import type { Deeds } from './use-deeds.ts';

const OUTWARD = 'M8 16 17 7M9 7h8v8';

interface CardButtonProps {
  button: Button;
  deeds: Deeds;
  part: 'card-button' | 'suggested-action';
}

export function CardButton({ button: { label, image, deed }, deeds, part }: CardButtonProps): ReactElement {
  const face = (
    <>
      {image && <img src={image} alt="" referrerPolicy="no-referrer" />}
      <bdi>{label || msg('Open')}</bdi>
    </>
  );
  if (deed.kind === 'open')
    return (
      <a
        className={part}
        part={part}
        href={deed.href}
        title={deed.href}
        target="_blank"
        rel="noopener noreferrer"
      >
        {face}
        <Icon path={OUTWARD} />
      </a>
    );
  const isUnsupported = deed.kind === 'unsupported';
  return (
    <button
      type="button"
      className={part}
      part={part}
      disabled={isUnsupported}
      title={isUnsupported ? msg('This action isn’t available here') : undefined}
      onClick={() => void (deeds.action.isBusy || deeds.perform(deed))}
    >
      {face}
    </button>
  );
}
