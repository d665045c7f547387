import type { ReactElement } from 'react';
import type { Stretch } from '../../rules/matches.ts';

export function MarkedText({ stretches }: { stretches: Stretch[] }): ReactElement {
  return (
    <bdi>
      {stretches.map(({ text, isMatch }, index) =>
        isMatch ? (
          <mark key={index} className="match" part="match">
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </bdi>
  );
}
