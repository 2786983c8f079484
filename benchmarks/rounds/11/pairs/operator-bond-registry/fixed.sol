// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract OperatorBondRegistry {
    struct Operator {
        address account;
        uint256 bond;
        bytes32 endpoint;
    }
    uint256 public constant MIN_BOND = 32 ether;
    uint256 public constant EXIT_DELAY = 7 days;
    address public immutable treasury;
    Operator[] public operators;
    mapping(address => uint256) public position;
    mapping(address => uint256) public exitAt;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Registered(address indexed account, uint256 bond);
    event Exited(address indexed account, uint256 bond);

    constructor(address t) {
        treasury = t;
    }

    function register(bytes32 endpoint) external payable {
        require(position[msg.sender] == 0 && msg.value >= MIN_BOND, "cannot register");
        operators.push(Operator(msg.sender, msg.value, endpoint));
        position[msg.sender] = operators.length;
        emit Registered(msg.sender, msg.value);
    }

    function topUp() external payable {
        _record(msg.sender).bond += msg.value;
    }

    function requestExit() external {
        require(position[msg.sender] != 0, "unknown");
        exitAt[msg.sender] = block.timestamp + EXIT_DELAY;
    }

    function exit() external nonReentrant {
        require(exitAt[msg.sender] != 0 && block.timestamp >= exitAt[msg.sender], "not ready");
        uint256 bond = _record(msg.sender).bond;
        delete exitAt[msg.sender];
        _remove(msg.sender);
        _sendEth(msg.sender, bond);
        emit Exited(msg.sender, bond);
    }

    function slash(address account, uint256 amount) external onlyOwner nonReentrant {
        _record(account).bond -= amount;
        _sendEth(treasury, amount);
    }

    function isActive(address account) external view returns (bool) {
        return position[account] != 0 && exitAt[account] == 0 && _record(account).bond >= MIN_BOND;
    }

    function _record(address account) internal view returns (Operator storage) {
        require(position[account] != 0, "unknown");
        return operators[position[account] - 1];
    }

    function _remove(address account) internal {
        uint256 slot = position[account];
        if (slot != operators.length) {
            operators[slot - 1] = operators[operators.length - 1];
            position[operators[slot - 1].account] = slot;
        }
        operators.pop();
        delete position[account];
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
