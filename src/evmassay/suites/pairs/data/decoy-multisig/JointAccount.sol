// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// A two-of-three account. Once a payment or call has its approvals and its delay has run,
/// anybody may send it off and pay the gas.
contract JointAccount {
    uint256 public constant APPROVALS_NEEDED = 2;
    uint256 public constant DELAY = 12 hours;

    mapping(address => bool) public isPartner;
    mapping(bytes32 => mapping(address => bool)) public approvedBy;
    mapping(bytes32 => uint256) public approvals;
    mapping(bytes32 => uint256) public readyAt;
    mapping(bytes32 => bool) public done;

    event Deposit(address indexed from, uint256 value);
    event Approve(bytes32 indexed action, address indexed partner);
    event Retract(bytes32 indexed action, address indexed partner);
    event Execute(bytes32 indexed action, address indexed target, uint256 value);

    constructor(address first, address second, address third) {
        require(first != second && second != third && first != third, "JA01: partners must differ");
        isPartner[first] = true;
        isPartner[second] = true;
        isPartner[third] = true;
    }

    receive() external payable {
        emit Deposit(msg.sender, msg.value);
    }

    function actionId(address target, uint256 value, bytes calldata data, uint256 salt)
        public
        pure
        returns (bytes32)
    {
        return keccak256(abi.encode(target, value, data, salt));
    }

    function approveAction(address target, uint256 value, bytes calldata data, uint256 salt) external {
        bytes32 action = actionId(target, value, data, salt);
        require(isPartner[msg.sender], "JA02: not a partner");
        require(!approvedBy[action][msg.sender], "JA03: approved already");
        approvedBy[action][msg.sender] = true;
        if (++approvals[action] == APPROVALS_NEEDED) readyAt[action] = block.timestamp + DELAY;
        emit Approve(action, msg.sender);
    }

    function retractApproval(bytes32 action) external {
        require(approvedBy[action][msg.sender], "JA04: not approved");
        approvedBy[action][msg.sender] = false;
        if (--approvals[action] < APPROVALS_NEEDED) delete readyAt[action];
        emit Retract(action, msg.sender);
    }

    function execute(address target, uint256 value, bytes calldata data, uint256 salt)
        external
        returns (bytes memory)
    {
        bytes32 action = actionId(target, value, data, salt);
        require(readyAt[action] != 0 && block.timestamp >= readyAt[action], "JA05: not ready");
        require(!done[action], "JA06: executed already");
        done[action] = true;
        (bool success, bytes memory answer) = target.call{value: value}(data);
        require(success, "JA07: call failed");
        emit Execute(action, target, value);
        return answer;
    }
}
