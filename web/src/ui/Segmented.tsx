import { ToggleButton, ToggleButtonGroup } from "react-aria-components";

interface Props<Value extends string> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A switch between a few choices, all of them in view. */
export function Segmented<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <ToggleButtonGroup className="segmented" aria-label={label} disallowEmptySelection selectedKeys={[value]}>
      {options.map((option) => (
        <ToggleButton key={option.value} id={option.value} onPress={() => onChange(option.value)}>
          {option.label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
