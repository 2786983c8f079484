pragma solidity ^0.4.24;

contract CryptoPonies {
    address public breeder = msg.sender;
    uint[] public genes;
    mapping (uint => address) public ownerOf;
    mapping (uint => address) public approved;
    mapping (uint => uint) public askPrice;
    mapping (address => uint) public proceeds;

    event Transfer(address from, address to, uint id);

    modifier holds(uint id) { require(ownerOf[id] == msg.sender); _; }

    function foal(uint dna) external {
        require(msg.sender == breeder);
        _transfer(0, breeder, genes.push(dna) - 1);
    }

    function approve(address to, uint id) external holds(id) { approved[id] = to; }
    function list(uint id, uint price) external holds(id) { askPrice[id] = price; }
    function transfer(address to, uint id) external holds(id) { _transfer(msg.sender, to, id); }

    function takeOwnership(uint id) external {
        require(approved[id] == msg.sender);
        _transfer(ownerOf[id], msg.sender, id);
    }

    function purchase(uint id) external payable {
        require(askPrice[id] > 0 && msg.value == askPrice[id]);
        proceeds[ownerOf[id]] += msg.value;
        _transfer(ownerOf[id], msg.sender, id);
    }

    function cashOut() external {
        uint v = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        msg.sender.transfer(v);
    }

    function _transfer(address from, address to, uint id) private {
        require(to != address(0));
        ownerOf[id] = to;
        delete askPrice[id];
        delete approved[id];
        emit Transfer(from, to, id);
    }
}
