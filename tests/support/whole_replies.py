"""The vendors' protocols without streaming, billed as in `vendor_apis`.

A reply's `message` and `response` replace fields of a chat completion, and `raw` all of it.
"""

import json

from vendor_apis import gemini_body


def chat(request, reply, number):
    message = {"role": "assistant", "content": reply.get("text")}
    if "bash" in reply:
        call = {"name": "bash", "arguments": json.dumps({"command": reply["bash"]})}
        message["tool_calls"] = [{"id": f"call_{number}", "type": "function", "function": call}]
    stop = reply.get("stop", "tool_calls" if "bash" in reply else "stop")
    choice = {"index": 0, "message": message | reply.get("message", {}), "finish_reason": stop}
    usage = {"prompt_tokens": 107, "prompt_tokens_details": {"cached_tokens": 7}}
    usage |= {"completion_tokens": 20, "total_tokens": 127}
    head = {"id": f"chat_{number}", "object": "chat.completion", "created": 0}
    response = head | {"model": request["model"], "choices": [choice], "usage": usage}
    return reply.get("raw") or json.dumps(response | reply.get("response", {}))


def anthropic(request, reply, number):
    block = {"type": "text", "text": reply.get("text")}
    if "bash" in reply:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": "bash"}
        block["input"] = {"command": reply["bash"]}
    stop = reply.get("stop", "tool_use" if "bash" in reply else "end_turn")
    usage = {"input_tokens": 100, "output_tokens": 20, "cache_read_input_tokens": 7}
    usage["cache_creation_input_tokens"] = reply.get("cache_writes", 0)
    head = {"id": f"msg_{number}", "type": "message", "role": "assistant"}
    body = {"model": request["model"], "content": [block], "stop_reason": stop, "usage": usage}
    return json.dumps(head | body)


def responses(request, reply, number):
    if "bash" in reply:
        item = {"type": "function_call", "call_id": f"call_{number}", "name": "bash"}
        item["arguments"] = json.dumps({"command": reply["bash"]})
    else:
        content = [{"type": "output_text", "text": reply["text"], "annotations": []}]
        item = {"type": "message", "role": "assistant", "content": content}
    usage = {"input_tokens": 107, "input_tokens_details": {"cached_tokens": 7}}
    usage |= {"output_tokens": 20, "total_tokens": 127}
    head = {"id": f"resp_{number}", "object": "response", "created_at": 0, "status": "completed"}
    item |= {"id": f"item_{number}", "status": "completed"}
    return json.dumps(head | {"model": request["model"], "output": [item], "usage": usage})


def gemini(request, reply, number):
    return gemini_body(reply, "bash")


WHOLE_ENCODERS = {
    "/messages": anthropic,
    "/responses": responses,
    "/chat/completions": chat,
    ":generateContent": gemini,
}
