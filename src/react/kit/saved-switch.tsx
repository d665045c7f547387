import { useRef, useState, type ReactElement } from 'react';
import { Switch } from './switch.tsx';

interface SavedSwitchProps {
  label: string;
  hint?: string;
  /** As the server has it. */
  isOn: boolean;
  /** Resolves to whether it worked. */
  save: (isOn: boolean) => Promise<boolean>;
}

/** It moves at once, and moves back if the server refuses. */
export function SavedSwitch({ label, hint, isOn, save }: SavedSwitchProps): ReactElement {
  const [wish, setWish] = useState<{ isOn: boolean; isSaved?: boolean }>();
  // Quick flips reach the server in their order.
  const queue = useRef(Promise.resolve());
  if (wish?.isSaved && wish.isOn === isOn) setWish(undefined);

  function change(wanted: boolean): void {
    const asked = { isOn: wanted };
    setWish(asked);
    queue.current = queue.current.then(async () => {
      const outcome = (await save(wanted)) ? { ...asked, isSaved: true } : undefined;
      setWish((latest) => (latest === asked ? outcome : latest));
    });
  }

  return <Switch label={label} hint={hint} isOn={wish?.isOn ?? isOn} onChange={change} />;
}
