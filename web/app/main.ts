import "../views/styles/tokens.css";
