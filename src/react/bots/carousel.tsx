import { msg } from '@lit/localize';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Icon } from '../common/icon.tsx';
import { useStyles } from '../common/use-styles.ts';
import styles from './carousel.css';

const CHEVRON = 'm9.5 6 6 6-6 6';

export function Carousel({ children }: { children: ReactNode }): ReactElement {
  useStyles(styles);
  const track = useRef<HTMLDivElement>(null);
  const [ends, setEnds] = useState({ isAtStart: true, isAtEnd: false });

  function measure(): void {
    const { scrollLeft = 0, scrollWidth = 0, clientWidth = 0 } = track.current ?? {};
    const offset = Math.abs(scrollLeft);
    setEnds({ isAtStart: offset < 2, isAtEnd: offset + clientWidth > scrollWidth - 2 });
  }

  function turn(step: 1 | -1): void {
    const forwards = track.current?.matches(':dir(rtl)') ? -1 : 1;
    track.current?.scrollBy({ left: step * forwards * (track.current.firstElementChild?.clientWidth ?? 0) });
  }

  return (
    <div className="carousel" part="carousel" onPointerEnter={measure}>
      <div className="carousel-track" ref={track} onScroll={measure}>
        {children}
      </div>
      <button
        type="button"
        className="carousel-turn previous"
        aria-label={msg('Previous card')}
        aria-disabled={ends.isAtStart}
        onClick={() => turn(-1)}
      >
        <Icon path={CHEVRON} />
      </button>
      <button
        type="button"
        className="carousel-turn next"
        aria-label={msg('Next card')}
        aria-disabled={ends.isAtEnd}
        onClick={() => turn(1)}
      >
        <Icon path={CHEVRON} />
      </button>
    </div>
  );
}
