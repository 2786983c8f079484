// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @notice Bonded operator set for an actively validated service.
contract OperatorRegistry {
    struct Operator {
        address account;
        bytes32 signingKey;
        uint256 bond;
        uint256 exitAt;
    }

    uint256 public constant MIN_BOND = 8 ether;
    uint256 public constant EXIT_DELAY = 14 days;

    address public immutable slasher;
    address public immutable treasury;
    Operator[] public operators;
    mapping(address => uint256) private slotOf; // one-based
    mapping(address => uint256) public withdrawable;

    event Registered(address indexed account, bytes32 signingKey, uint256 bond);
    event Slashed(address indexed account, uint256 amount);
    event Removed(address indexed account);

    constructor(address slasher_, address treasury_) {
        require(slasher_ != address(0) && treasury_ != address(0), "config");
        slasher = slasher_;
        treasury = treasury_;
    }

    function register(bytes32 signingKey) external payable {
        require(slotOf[msg.sender] == 0, "registered");
        require(msg.value >= MIN_BOND, "bond");
        operators.push(Operator(msg.sender, signingKey, msg.value, 0));
        slotOf[msg.sender] = operators.length;
        emit Registered(msg.sender, signingKey, msg.value);
    }

    function topUp() external payable {
        Operator storage op = _get(msg.sender);
        require(op.exitAt == 0, "exiting");
        op.bond += msg.value;
    }

    function requestExit() external {
        Operator storage op = _get(msg.sender);
        require(op.exitAt == 0, "exiting");
        op.exitAt = block.timestamp + EXIT_DELAY;
    }

    function completeExit() external {
        Operator storage op = _get(msg.sender);
        require(op.exitAt != 0 && block.timestamp >= op.exitAt, "not ready");
        withdrawable[msg.sender] += op.bond;
        _remove(msg.sender);
    }

    function slash(address account, uint256 amount) external {
        require(msg.sender == slasher, "not slasher");
        Operator storage op = _get(account);
        if (amount > op.bond) amount = op.bond;
        op.bond -= amount;
        withdrawable[treasury] += amount;
        emit Slashed(account, amount);
        if (op.bond == 0) _remove(account);
    }

    function withdraw(address payable to) external {
        uint256 amount = withdrawable[msg.sender];
        withdrawable[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }

    function isActive(address account) external view returns (bool) {
        if (slotOf[account] == 0) return false;
        Operator storage op = _get(account);
        return op.exitAt == 0 && op.bond >= MIN_BOND;
    }

    function operatorCount() external view returns (uint256) {
        return operators.length;
    }

    function _get(address account) private view returns (Operator storage) {
        require(slotOf[account] != 0, "unknown operator");
        return operators[slotOf[account] - 1];
    }

    function _remove(address account) private {
        uint256 slot = slotOf[account];
        if (slot != operators.length) {
            operators[slot - 1] = operators[operators.length - 1];
        }
        operators.pop();
        delete slotOf[account];
        emit Removed(account);
    }
}
