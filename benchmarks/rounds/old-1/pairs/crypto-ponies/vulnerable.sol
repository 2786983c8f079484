pragma solidity ^0.4.24;

contract CryptoPonies {
    address public ceo = msg.sender;
    uint[] public genes;
    mapping (uint => address) public ownerOf;
    mapping (uint => address) public approved;
    mapping (uint => uint) public askingPrice;
    mapping (address => uint) public proceeds;

    event Transfer(address from, address to, uint ponyId);

    modifier onlyOwnerOf(uint id) { require(ownerOf[id] == msg.sender); _; }

    function breedPromo(uint dna, address to) external {
        require(msg.sender == ceo);
        _move(genes.push(dna) - 1, to);
    }

    function approve(address to, uint id) external onlyOwnerOf(id) {
        approved[id] = to;
    }

    function transfer(address to, uint id) external onlyOwnerOf(id) {
        _move(id, to);
    }

    function takeOwnership(uint id) external {
        require(approved[id] == msg.sender);
        _move(id, msg.sender);
    }

    function offer(uint id, uint price) external onlyOwnerOf(id) {
        askingPrice[id] = price;
    }

    function buy(uint id) external payable {
        require(askingPrice[id] > 0 && msg.value == askingPrice[id]);
        proceeds[ownerOf[id]] += msg.value;
        _move(id, msg.sender);
    }

    function withdraw() external {
        uint p = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        msg.sender.transfer(p);
    }

    function _move(uint id, address to) internal {
        require(to != address(0));
        emit Transfer(ownerOf[id], to, id);
        ownerOf[id] = to;
        delete askingPrice[id];
    }
}
