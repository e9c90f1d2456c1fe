import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { ErrorBoundary } from "./ui/ErrorBoundary";
import { ignoreRepeatedInput } from "./ui/repeatedInput";

ignoreRepeatedInput();

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <ErrorBoundary name="The page">
        <App />
      </ErrorBoundary>
    </StrictMode>,
  );
}
