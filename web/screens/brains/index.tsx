import { useParam } from "../../router.js";
import { BrainList } from "./brain-list.js";
import { BrainPage } from "./brain-page.js";
import "./brains.css";

export default function BrainsScreen() {
  const [brain] = useParam("brain");
  return brain ? <BrainPage key={brain} name={brain} /> : <BrainList />;
}
