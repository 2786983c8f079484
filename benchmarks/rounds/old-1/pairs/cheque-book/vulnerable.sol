pragma solidity ^0.4.24;

contract ChequeBook {
    address public issuer;
    uint public totalPaid;
    mapping (uint => bool) public voided;

    event Cashed(uint number, address payee, uint amount);

    constructor() public payable {
        issuer = msg.sender;
    }

    function () external payable {}

    function digest(address payee, uint amount, uint number) public view returns (bytes32) {
        bytes32 h = keccak256(abi.encodePacked(address(this), payee, amount, number));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", h));
    }

    function cash(uint amount, uint number, uint8 v, bytes32 r, bytes32 s) external {
        require(!voided[number], "void");
        require(ecrecover(digest(msg.sender, amount, number), v, r, s) == issuer, "bad sig");
        totalPaid += amount;
        msg.sender.transfer(amount);
        emit Cashed(number, msg.sender, amount);
    }

    function stopCheque(uint number) external {
        require(msg.sender == issuer);
        voided[number] = true;
    }

    function drawDown(uint amount) external {
        require(msg.sender == issuer);
        issuer.transfer(amount);
    }
}
