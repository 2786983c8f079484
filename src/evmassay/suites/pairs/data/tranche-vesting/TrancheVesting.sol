// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Token grants that unlock in dated tranches, optionally revocable by the funder.
contract TrancheVesting {
    using SafeToken for IERC20;

    struct Tranche { uint128 amount; uint64 unlockAt; }
    struct Grant { IERC20 token; address funder; address recipient; bool revocable; uint256 next; }

    uint256 public constant MAX_TRANCHES = 60;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;
    mapping(uint256 => Tranche[]) public tranches;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Created(uint256 indexed id, address indexed recipient, uint256 total);

    function create(IERC20 token, address recipient, bool revocable, Tranche[] calldata schedule)
        external nonReentrant returns (uint256 id)
    {
        require(recipient != address(0), "recipient");
        require(schedule.length != 0 && schedule.length <= MAX_TRANCHES, "length");
        id = ++grantCount;
        grants[id] = Grant(token, msg.sender, recipient, revocable, 0);
        uint128 total;
        uint256 previous = block.timestamp;
        for (uint256 i; i < schedule.length;) {
            Tranche memory t = schedule[i];
            require(t.amount != 0 && t.unlockAt > previous, "tranche");
            previous = t.unlockAt;
            tranches[id].push(t);
            unchecked {
                total += t.amount;
                ++i;
            }
        }
        token.pull(msg.sender, total);
        emit Created(id, recipient, total);
    }

    function release(uint256 id, address to) external nonReentrant returns (uint256 amount) {
        Grant storage g = grants[id];
        require(msg.sender == g.recipient, "not recipient");
        Tranche[] storage list = tranches[id];
        uint256 i = g.next;
        for (; i < list.length && list[i].unlockAt <= block.timestamp; ++i) amount += list[i].amount;
        g.next = i;
        g.token.push(to, amount);
    }

    function revoke(uint256 id, address to) external nonReentrant returns (uint256 amount) {
        Grant storage g = grants[id];
        require(msg.sender == g.funder && g.revocable, "cannot revoke");
        g.revocable = false;
        Tranche[] storage list = tranches[id];
        while (list.length != 0 && list[list.length - 1].unlockAt > block.timestamp) {
            amount += list[list.length - 1].amount;
            list.pop();
        }
        g.token.push(to, amount);
    }

    function renounce(uint256 id) external nonReentrant {
        require(msg.sender == grants[id].funder, "not funder");
        grants[id].revocable = false;
    }

    function setRecipient(uint256 id, address recipient) external nonReentrant {
        require(msg.sender == grants[id].recipient && recipient != address(0), "cannot assign");
        grants[id].recipient = recipient;
    }
}
