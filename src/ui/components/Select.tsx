import type { ReactElement } from 'react';
import {
  Button,
  ListBox,
  ListBoxItem,
  Popover,
  Select as AriaSelect,
  SelectValue,
  Text,
} from 'react-aria-components';
import { FieldText, type FieldTextProps } from './FieldText';

export interface Option<Id extends string> {
  id: Id;
  label: string;
  description?: string;
}

interface SelectProps<Id extends string> extends FieldTextProps {
  options: readonly Option<Id>[];
  value: Id | null;
  onChange: (id: Id) => void;
  placeholder?: string;
  isDisabled?: boolean;
}

export function Select<Id extends string>(props: SelectProps<Id>): ReactElement {
  const { label, hideLabel, description, options, onChange, ...rest } = props;
  return (
    <AriaSelect {...rest} className="field" onChange={(id) => id !== null && onChange(id as Id)}>
      <FieldText {...{ label, hideLabel, description }}>
        <Button className="control select-button">
          <SelectValue className="select-value">
            {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
          </SelectValue>
          <span className="chevron" aria-hidden />
        </Button>
      </FieldText>
      <Popover className="popover select-popover" placement="bottom start" offset={4}>
        <ListBox items={options} className="options">
          {(option) => (
            <ListBoxItem className="option" textValue={option.label}>
              <Text slot="label">{option.label}</Text>
              {option.description && <Text slot="description">{option.description}</Text>}
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
