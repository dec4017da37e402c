// anywidget drops every message for a model that took over two seconds to load, as one may when a
// busy page reloads, and yet draws it. Once it is drawn it is ready, so let the messages through.
async function keepListening(model) {
  const own = await model.widget_manager?.get_model(model.get("own_id"));
  if (!own?.comm || own.isListening) return;
  own.isListening = true;
  const plain = Object.getPrototypeOf(Object.getPrototypeOf(own));
  own.comm.on_msg(plain._handle_comm_msg.bind(own));
  own.comm.send({ method: "request_state" });
}

