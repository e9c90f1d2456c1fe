import { WAREHOUSE_NAMES, WAREHOUSES } from "dabble/page";
import { Check, ChevronDown, Database } from "lucide-react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { useSession } from "../playground";
import { useAnswers } from "../state/analysis";
import { switchWarehouse, useWarehouse } from "../state/warehouse";
import { Button } from "../ui/Button";
import "./dialect.css";

/** Says which warehouse the workspace runs as, and switches it. */
export function WarehouseMenu() {
  const warehouse = useWarehouse();
  const chosen = useSession((state) => state.warehouse);
  const choice = useAnswers((answers) => answers.choice);
  const byProfile = choice?.hasProfile && !choice.otherAdapter ? choice.byProfile : undefined;
  return (
    <MenuTrigger>
      <Button variant="quiet" icon={Database}>
        <span className="sr-only">Runs as: </span>
        {warehouse ? WAREHOUSES[warehouse] : "…"}
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover warehouse-menu" placement="bottom start" offset={4}>
        <Menu className="menu" selectionMode="single" selectedKeys={warehouse ? [warehouse] : []} autoFocus>
          {WAREHOUSE_NAMES.map((name) => (
            <MenuItem
              key={name}
              id={name}
              className="menu-item"
              textValue={WAREHOUSES[name]}
              // Choosing the profile's own warehouse follows the profile again, whose other targets may differ.
              onAction={() => name !== warehouse && switchWarehouse(name === byProfile && chosen ? undefined : name)}
            >
              <Check aria-hidden />
              {WAREHOUSES[name]}
              {name === byProfile && <span className="muted">in profiles.yml</span>}
            </MenuItem>
          ))}
        </Menu>
        <p className="muted">
          {choice?.otherAdapter && `The profile is for ${choice.otherAdapter}, which Dabble cannot run as. `}
          Your SQL gets this warehouse's answers. A switch drops views and what dbt built, keeps your other tables, and
          can be undone.
        </p>
      </Popover>
    </MenuTrigger>
  );
}
