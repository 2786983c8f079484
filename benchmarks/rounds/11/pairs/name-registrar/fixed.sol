// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract NameRegistrar {
    struct Record {
        address holder;
        address approved;
        uint256 expires;
        uint256 price;
    }
    uint256 public constant YEARLY_FEE = 0.01 ether;
    uint256 public constant GRACE = 30 days;
    address public immutable treasury;
    mapping(bytes32 => Record) public records;
    mapping(bytes32 => uint256) public commitments;
    mapping(address => uint256) public credit;

    event Transferred(bytes32 indexed node, address indexed to);

    constructor(address t) {
        treasury = t;
    }

    function commit(bytes32 commitment) external {
        require(commitments[commitment] == 0, "exists");
        commitments[commitment] = block.timestamp;
    }

    function register(string calldata label, bytes32 salt) external payable {
        bytes32 node = keccak256(bytes(label));
        bytes32 c = keccak256(abi.encode(node, msg.sender, salt));
        require(commitments[c] != 0 && block.timestamp >= commitments[c] + 1 minutes, "no commitment");
        require(block.timestamp > records[node].expires + GRACE, "taken");
        require(msg.value == YEARLY_FEE, "bad fee");
        delete commitments[c];
        credit[treasury] += msg.value;
        records[node] = Record(msg.sender, address(0), block.timestamp + 365 days, 0);
        emit Transferred(node, msg.sender);
    }

    function renew(bytes32 node) external payable {
        require(block.timestamp <= records[node].expires + GRACE && msg.value == YEARLY_FEE, "cannot renew");
        records[node].expires += 365 days;
        credit[treasury] += msg.value;
    }

    function approve(bytes32 node, address delegate) external {
        Record storage r = _live(node);
        require(msg.sender == r.holder, "not holder");
        r.approved = delegate;
    }

    function list(bytes32 node, uint256 price) external {
        Record storage r = _live(node);
        require(msg.sender == r.holder, "not holder");
        r.price = price;
    }

    function transfer(bytes32 node, address to) external {
        Record storage r = _live(node);
        require(msg.sender == r.holder || msg.sender == r.approved, "not allowed");
        require(to != address(0), "zero address");
        r.holder = to;
        r.approved = address(0);
        r.price = 0;
        emit Transferred(node, to);
    }

    function buy(bytes32 node) external payable {
        Record storage r = _live(node);
        require(r.price != 0 && msg.value == r.price, "bad price");
        credit[r.holder] += msg.value;
        r.holder = msg.sender;
        r.approved = address(0);
        r.price = 0;
        emit Transferred(node, msg.sender);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _sendEth(msg.sender, amount);
    }

    function _live(bytes32 node) internal view returns (Record storage r) {
        r = records[node];
        require(block.timestamp < r.expires, "expired");
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
