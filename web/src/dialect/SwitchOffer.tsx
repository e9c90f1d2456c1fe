import { WAREHOUSES, type WarehouseGuess } from "dabble/page";
import { Database } from "lucide-react";
import { session } from "../playground";
import { useAnswers } from "../state/analysis";
import { switchWarehouse, useWarehouse } from "../state/warehouse";
import { Button } from "../ui/Button";
import { guessForProject, useGuess } from "./useGuess";

interface Props {
  /** The SQL that DuckDB refused. */
  sql: string;
  /** Core has found that another dialect is the likely cause, so the SQL need not show it. */
  isBlamed?: boolean;
}

/** Under DuckDB, a button that switches to the warehouse whose SQL this seems to be. */
export const SwitchOffer = (props: Props) => (useWarehouse() === "duckdb" ? <Offer {...props} /> : null);

const guessForSql = (sql: string): Promise<WarehouseGuess | null> => session.ask("guessWarehouse", sql);

function Offer({ sql, isBlamed }: Props) {
  const byProfile = useAnswers((answers) => answers.choice?.byProfile);
  const bySql = useGuess(sql, guessForSql);
  const byProject = useGuess(undefined, guessForProject);
  if (bySql === undefined || byProject === undefined || !(bySql || isBlamed)) return null;
  const name = [byProfile, byProject?.warehouse, bySql?.warehouse].find((found) => found && found !== "duckdb");
  if (!name) return null;
  return (
    <Button size="small" icon={Database} onPress={() => switchWarehouse(name === byProfile ? undefined : name)}>
      Run as {WAREHOUSES[name]}
    </Button>
  );
}
