import { msg } from '@lit/localize';
import { useId, useState, type ReactElement } from 'react';
import { NOTIFICATION_LEVELS, type NotificationLevel } from '../../rules/notification-setting.ts';
import { Icon } from '../common/icon.tsx';
import { BELL } from '../kit/action-icons.ts';
import { MUTED } from '../people/icons.ts';

const ICONS: Record<NotificationLevel, string> = {
  ALL: `${BELL}M2.5 8.5A9.5 9.5 0 0 1 5.5 3.5m16 5a9.5 9.5 0 0 0-3-5`,
  NOTIFICATION: BELL,
  OFF: MUTED,
};

interface LevelChoiceProps {
  title: string;
  /** Undefined while it is being fetched. */
  level: NotificationLevel | undefined;
  /** The choice shows until this has settled. */
  onChange: (level: NotificationLevel) => Promise<unknown>;
}

export function LevelChoice({ title, level, onChange }: LevelChoiceProps): ReactElement {
  const id = useId();
  const [picked, setPicked] = useState<{ level: NotificationLevel }>();
  function pick(choice: NotificationLevel): void {
    const mine = { level: choice };
    setPicked(mine);
    void onChange(choice).then(() => setPicked((latest) => (latest === mine ? undefined : latest)));
  }
  const labels = { ALL: msg('Notify with sound'), NOTIFICATION: msg('Notify silently'), OFF: msg('Off') };
  return (
    <div role="radiogroup" aria-labelledby={id}>
      <h3 id={id} className="section-title">
        {title}
      </h3>
      <div className="levels">
        {NOTIFICATION_LEVELS.map((choice) => (
          <label key={choice} className="level">
            <Icon path={ICONS[choice]} />
            <span>{labels[choice]}</span>
            <input
              type="radio"
              name={id}
              checked={choice === (picked?.level ?? level)}
              onChange={() => pick(choice)}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
