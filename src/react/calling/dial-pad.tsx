import { msg } from '@lit/localize';
import type { ReactElement } from 'react';

const LETTERS = ['', 'ABC', 'DEF', 'GHI', 'JKL', 'MNO', 'PQRS', 'TUV', 'WXYZ'];
export const TONE_KEYS = '123456789*0#'.split('');

export function DialPad({ sent, onPress }: { sent: string; onPress: (key: string) => void }): ReactElement {
  return (
    <fieldset className="dial-pad" part="dial-pad" aria-label={msg('Dial pad')} dir="ltr">
      <p className="dial-sent" part="dial-sent">
        {sent}
      </p>
      {TONE_KEYS.map((key, index) => (
        <button key={key} type="button" aria-label={key} onClick={() => onPress(key)}>
          {key}
          {LETTERS[index] && <small>{LETTERS[index]}</small>}
        </button>
      ))}
    </fieldset>
  );
}
