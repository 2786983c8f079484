// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

contract OperatorRegistry {
    using SafeERC20 for IERC20;

    struct Operator {
        address account;
        uint64 exitAt;
        uint256 bond;
        string endpoint;
    }

    uint256 public constant UNBONDING = 14 days;
    IERC20 public immutable token;
    uint256 public immutable minBond;
    Operator[] public operators;
    mapping(address => uint256) public slotOf; // one-based

    event Joined(address indexed account, uint256 bond);
    event Left(address indexed account, uint256 bond);

    constructor(IERC20 token_, uint256 minBond_) {
        token = token_;
        minBond = minBond_;
    }

    function join(uint256 bond, string calldata endpoint) external {
        require(slotOf[msg.sender] == 0, "already joined");
        require(bond >= minBond && bytes(endpoint).length <= 128, "bad entry");
        operators.push(Operator(msg.sender, 0, bond, endpoint));
        slotOf[msg.sender] = operators.length;
        token.safeTransferFrom(msg.sender, address(this), bond);
        emit Joined(msg.sender, bond);
    }

    function topUp(uint256 amount) external {
        Operator storage op = _entry(msg.sender);
        require(op.exitAt == 0, "leaving");
        op.bond += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function announceExit() external {
        Operator storage op = _entry(msg.sender);
        require(op.exitAt == 0, "leaving");
        op.exitAt = uint64(block.timestamp + UNBONDING);
    }

    function exit() external {
        Operator storage op = _entry(msg.sender);
        require(op.exitAt != 0 && block.timestamp >= op.exitAt, "still bonded");
        uint256 bond = op.bond;
        uint256 slot = slotOf[msg.sender];
        if (slot != operators.length) {
            operators[slot - 1] = operators[operators.length - 1];
        }
        operators.pop();
        delete slotOf[msg.sender];
        token.safeTransfer(msg.sender, bond);
        emit Left(msg.sender, bond);
    }

    function isActive(address account) external view returns (bool) {
        return slotOf[account] != 0 && _entry(account).exitAt == 0;
    }

    function _entry(address account) internal view returns (Operator storage) {
        require(slotOf[account] != 0, "unknown operator");
        return operators[slotOf[account] - 1];
    }
}
