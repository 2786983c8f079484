// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract NameRegistrar {
    struct Record { address holder; address delegate; uint256 expiresAt; }

    uint256 public constant YEARLY_RENT = 0.01 ether;
    uint256 public constant GRACE = 30 days;
    address public immutable treasury;
    mapping(bytes32 => Record) public records;
    mapping(bytes32 => uint256) public commitments;

    event Assigned(bytes32 indexed node, address indexed holder);

    constructor(address treasury_) {
        treasury = treasury_;
    }

    function holderOf(bytes32 node) public view returns (address) {
        require(block.timestamp < records[node].expiresAt, "expired");
        return records[node].holder;
    }

    function commit(bytes32 commitment) external {
        require(commitments[commitment] + 1 days < block.timestamp, "committed");
        commitments[commitment] = block.timestamp;
    }

    function register(string calldata name, bytes32 salt, uint256 term) external payable {
        bytes32 node = keccak256(bytes(name));
        bytes32 commitment = keccak256(abi.encode(node, msg.sender, salt));
        uint256 age = block.timestamp - commitments[commitment];
        require(age >= 1 minutes && age <= 1 days, "commitment");
        require(bytes(name).length >= 3, "name");
        require(term > 0 && term <= 10 && msg.value == term * YEARLY_RENT, "rent");
        Record storage r = records[node];
        require(block.timestamp > r.expiresAt + GRACE, "taken");
        delete commitments[commitment];
        r.holder = msg.sender;
        r.delegate = address(0);
        r.expiresAt = block.timestamp + term * 365 days;
        emit Assigned(node, msg.sender);
    }

    function renew(bytes32 node, uint256 term) external payable {
        require(block.timestamp <= records[node].expiresAt + GRACE, "lapsed");
        require(term > 0 && term <= 10 && msg.value == term * YEARLY_RENT, "rent");
        records[node].expiresAt += term * 365 days;
    }

    function approve(bytes32 node, address delegate) external {
        require(holderOf(node) == msg.sender, "not holder");
        records[node].delegate = delegate;
    }

    function transfer(bytes32 node, address to) external {
        Record storage r = records[node];
        require(holderOf(node) == msg.sender || r.delegate == msg.sender, "not allowed");
        require(to != address(0), "recipient");
        r.holder = to;
        r.delegate = address(0);
        emit Assigned(node, to);
    }

    function pay(bytes32 node) external payable {
        (bool ok,) = holderOf(node).call{value: msg.value}("");
        require(ok, "send");
    }

    function sweepRent() external {
        (bool ok,) = treasury.call{value: address(this).balance}("");
        require(ok, "send");
    }
}
