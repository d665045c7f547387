import type { ReactElement } from 'react';
import { useStyles } from '../common/use-styles.ts';
import styles from './people.css';

interface ActionRowProps {
  icon: ReactElement;
  label: string;
  detail?: string;
  tabIndex: number;
  onClick: () => void;
}

/** A row among people that leads to something other than a person. */
export function ActionRow({ icon, label, detail, ...button }: ActionRowProps): ReactElement {
  useStyles(styles);
  return (
    <button type="button" className="person-row" {...button}>
      <span className="emblem">{icon}</span>
      <span className="person-lines">
        <span className="person-name one-line">
          <bdi>{label}</bdi>
        </span>
        {detail && (
          <span className="person-detail one-line">
            <bdi>{detail}</bdi>
          </span>
        )}
      </span>
    </button>
  );
}
