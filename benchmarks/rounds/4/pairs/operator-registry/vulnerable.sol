// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Bonded registry of keeper operators with an enumerable active set and delayed exits.
contract OperatorRegistry {
    using SafeERC20 for IERC20;

    struct Operator {
        address account;
        uint256 bond;
        bytes32 endpoint;
    }

    struct Exit {
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant EXIT_DELAY = 7 days;

    IERC20 public immutable token;
    uint256 public immutable minBond;

    Operator[] public operators;
    mapping(address => uint256) private slotOf;
    mapping(address => Exit) public exits;

    event Joined(address indexed account, uint256 bond);
    event Left(address indexed account, uint256 bond);

    constructor(IERC20 token_, uint256 minBond_) {
        token = token_;
        minBond = minBond_;
    }

    function activeCount() external view returns (uint256) {
        return operators.length;
    }

    function join(uint256 bond, bytes32 endpoint) external {
        require(slotOf[msg.sender] == 0, "already active");
        require(bond >= minBond, "bond too low");
        operators.push(Operator(msg.sender, bond, endpoint));
        slotOf[msg.sender] = operators.length;
        token.safeTransferFrom(msg.sender, address(this), bond);
        emit Joined(msg.sender, bond);
    }

    function topUp(uint256 amount) external {
        _operator(msg.sender).bond += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function setEndpoint(bytes32 endpoint) external {
        _operator(msg.sender).endpoint = endpoint;
    }

    function reduceBond(uint256 amount) external {
        Operator storage op = _operator(msg.sender);
        op.bond -= amount;
        require(op.bond >= minBond, "bond too low");
        _queue(msg.sender, amount);
    }

    function leave() external {
        uint256 bond = _operator(msg.sender).bond;
        _remove(msg.sender);
        _queue(msg.sender, bond);
        emit Left(msg.sender, bond);
    }

    function withdraw() external {
        Exit memory e = exits[msg.sender];
        require(e.amount > 0 && block.timestamp >= e.readyAt, "not ready");
        delete exits[msg.sender];
        token.safeTransfer(msg.sender, e.amount);
    }

    function _queue(address account, uint256 amount) private {
        exits[account].amount += amount;
        exits[account].readyAt = block.timestamp + EXIT_DELAY;
    }

    function _remove(address account) private {
        uint256 slot = slotOf[account];
        Operator memory last = operators[operators.length - 1];
        delete slotOf[account];
        operators[slot - 1] = last;
        slotOf[last.account] = slot;
        operators.pop();
    }

    function _operator(address account) private view returns (Operator storage) {
        uint256 slot = slotOf[account];
        require(slot != 0, "not active");
        return operators[slot - 1];
    }
}
